"""Which tokenizer class AutoTokenizer picks for a folder, as of transformers 5.27."""

from explorer.formats.companions import Companions

GENERIC = "TokenizersBackend"  # it follows the file
OTHER = "?"  # a class of which we know nothing, not even its name
_TYPES_OF_CLASS = {
    GENERIC: (
        "EvollaModel arctic aria beam bigbird_pegasus canary chatlm cohere_asr ernie4_5 "
        "ernie4_5_moe flex_olmo fuyu glm glm4 glm4_moe glm4_moe_lite glm4v glm4v_moe glm_image "
        "glmasr got_ocr2 gpt_bigcode gradium_phonon_tts granite granitemoe granitemoehybrid "
        "granitemoeshared h2ovl_chat hyperclovax hyperclovax_vlm internlm2 internlm3 iquestcoder "
        "jamba kimi_k25 kimi_linear kosmos-2 llava llava_next mimo_v2_flash minicpm3 minicpm_ocr "
        "minicpmv minicpmv4_6 minicpmv4_7 minimax_m2 ministral ministral3 mistral mistral3 "
        "mistral_large4 mixtral modernbert modernbert-decoder molmo molmo2 nemo_speechlm nemotron "
        "nvfp4 nystromformer olmo2 olmo3 olmo_hybrid omniasr opencua openvla paddleocr_vl "
        "pegasus_x persimmon phi3 phi3_v phimoe pix2struct pixtral pocket_tts smolvlm stablelm "
        "step3_vl umt5 vipllava voxtral voxtral_realtime xlm-roberta-xl"
    ),
    "CLIP": (
        "aimv2 clip clipseg groupvit omdet-turbo oneformer owlv2 owlvit sam3 sam3_video xclip"
    ),
    OTHER: (
        "albert barthez bartpho bert-generation bert-japanese bertweet big_bird biogpt blenderbot "
        "blenderbot-small camembert canine clvp cpm cpmant ctrl data2vec-audio deberta deberta-v2 "
        "dia dpr ergo esm esmc esmfold2 flaubert fnet fsmt funnel gpt-sw3 gpt_neox_japanese "
        "granite_speech5_ctc herbert hubert lasr_ctc lasr_encoder layoutlmv2 layoutlmv3 layoutxlm "
        "luke markuplm mbart mbart50 mgp-str mluke myt5 nemotron3_5_asr nemotron_asr_streaming "
        "nllb nllb-moe nougat omniasr_ctc openai-gpt parakeet_ctc parakeet_rnnt parakeet_tdt "
        "pegasus perceiver phobert plbart pp_formulanet prophetnet rag reformer rembert roc_bert "
        "roformer seamless_m4t seamless_m4t_v2 siglip siglip2 speech_to_text speecht5 splinter "
        "tapas tipsv2 udop unispeech unispeech-sat videoprism vits wav2vec2 wav2vec2-bert "
        "wav2vec2-conformer wav2vec2_phoneme xglm xlm xlnet yoso"
    ),
    "Bert": (
        "align bark bert blip bros chinese_clip convbert distilbert electra ernie flava git "
        "grounding-dino layoutlm lxmert megatron-bert mm-grounding-dino mobilebert nezha "
        "nomic_bert qdqbert realm retribert squeezebert tvp vilt visual_bert"
    ),
    "Qwen2": (
        "audioflamingo3 colqwen2 cosmos3_omni dots3_note fun_asr_nano hunyuan_vl internvl "
        "lighton_ocr llava_onevision1_5 moss_transcribe_diarize ovis2 qianfan_ocr qwen2 "
        "qwen2_5_omni qwen2_5_vl qwen2_audio qwen2_moe qwen2_vl qwen3 qwen3_asr qwen3_moe "
        "qwen3_next qwen3_omni_moe qwen3_vl qwen3_vl_moe vibevoice"
    ),
    "Cohere": "aya_vision cohere cohere2",
    "Roberta": (
        "bart bridgetower clap data2vec-text florence2 ibert led lilt longformer mega mra mvp "
        "roberta roberta-prelayernorm"
    ),
    "GPT2": (
        "blip-2 codegen dbrx emu3 gpt2 gpt_neo gptj hyperclovax_vision_v2 instructblip "
        "instructblipvideo jais2 opt phi starcoder2"
    ),
    "ByT5": "byt5",
    "CodeLlama": "code_llama",
    "Gemma": (
        "diffusion_gemma gemma gemma2 gemma3 gemma3_text gemma3n gemma3n_text recurrent_gemma "
        "shieldgemma2 t5gemma zaya"
    ),
    "GPTNeoX": "falcon_mamba gpt_neox mamba mamba2 mpt olmo olmoe rwkv xlstm",
    "XLMRoberta": "gte jina_embeddings_v3 metaclip_2 trocr xlm-roberta xmod",
    "Llama": "idefics idefics2",
    "M2M100": "m2m_100",
    "Marian": "marian",
    "MPNet": "mpnet",
    "T5": "mt5 musicgen musicgen_melody switch_transformers t5",
    "Qwen3_5": (
        "qwen3_5 qwen3_5_moe qwen3_5_moe_text qwen3_5_text qwen4 qwen4_exp qwen4_moe "
        "qwen4_moe_text qwen4_text"
    ),
    "Whisper": "whisper",
}
CLASS_OF_TYPE = {kind: name for name, kinds in _TYPES_OF_CLASS.items() for kind in kinds.split()}
# For these model types, the class that the files name is passed over.
_OVERRULING = (
    "arctic chatlm cohere_asr ernie4_5 ernie4_5_moe fuyu h2ovl_chat hyperclovax "
    "hyperclovax_vision_v2 hyperclovax_vlm internlm2 internlm3 iquestcoder jamba llava llava_next "
    "minicpm3 minicpmv minimax_m2 modernbert modernbert-decoder molmo molmo2 nemotron nvfp4 "
    "opencua openvla paddleocr_vl phi3 phi3_v phimoe qwen2 qwen3_5 qwen3_5_moe qwen3_5_moe_text "
    "qwen4_exp siglip2 smolvlm step3_vl vipllava"
)
# These Hub ids follow the file, whatever class they name.
_GENERIC_MODELS = (
    "deepseek-ai/deepseek-r1-distill-llama-",
    "deepseek-ai/deepseek-coder-",
    "allenai/dolma2-tokenizer",
    "google/umt5-small",
    "naver-clova-ix/donut-",
    "salesforce/blip2-opt-",
    "salesforce/blip2-flan-t5-",
    "salesforce/instructblip-flan-t5-",
    "stepfun-ai/step-3.7-",
)
ALIASES = {
    **dict.fromkeys(("PreTrained", "PythonBackend", "Bloom"), GENERIC),
    **dict.fromkeys(("Bart", "LED", "Longformer", "Mvp"), "Roberta"),
    **dict.fromkeys(("DistilBert", "Electra", "Lxmert", "MobileBert", "SqueezeBert"), "Bert"),
}


def has_own_code(companions: Companions) -> bool:
    """Whether the model brings a tokenizer class of its own, in a Python file."""
    auto_map = companions.config.values.get("auto_map")
    named = auto_map.get("AutoTokenizer") if isinstance(auto_map, dict) else auto_map
    return bool(named) and not _overrules(companions)


def chosen_class(companions: Companions, model: str, *, byte_level: bool) -> str:
    """The class without its ending, as "GPT2". Empty if the files name no class and no model."""
    named, kind = companions.tokenizer_class(), companions.model_config.get("model_type", str, "")
    usual = CLASS_OF_TYPE.get(kind)
    if _overrules(companions) and usual:
        return usual
    if model.lower().startswith(_GENERIC_MODELS) or usual == GENERIC:
        return GENERIC
    if named == "Llama" and byte_level:
        return GENERIC
    return ALIASES.get(named, named) or usual or (GENERIC if kind else "")


def overruling_class(model_type: str) -> str:
    """The class that rebuilds the pipeline for this model type, whatever class the files name."""
    usual = CLASS_OF_TYPE.get(model_type, GENERIC)
    return usual if model_type in _OVERRULING.split() and usual != GENERIC else ""


def _overrules(companions: Companions) -> bool:
    return companions.model_config.get("model_type", str, "") in _OVERRULING.split()
