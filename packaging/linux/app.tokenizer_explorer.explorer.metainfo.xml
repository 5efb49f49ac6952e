<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.tokenizer_explorer.explorer</id>
  <name>Tokenizer Explorer</name>
  <summary>See how language models cut text into tokens, and why</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Open a real model's vocabulary or train your own, and see the tokens of any text as you type,
      down to the bytes of a character that was cut apart.
    </p>
    <ul>
      <li>Explain, compare and decode the ids of a prompt</li>
      <li>Watch a vocabulary being trained, merge by merge</li>
      <li>Measure what each language costs, and find out why</li>
    </ul>
  </description>
  <launchable type="desktop-id">app.tokenizer_explorer.explorer.desktop</launchable>
  <provides>
    <binary>tokenizer-explorer</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
