import pytest

from explorer.gui.widgets.playback import Playback, PlayButtons, PlaySlider


@pytest.fixture
def playback(qapp):
    playback = Playback(qapp, speed=200)
    playback.load(100, 100)
    yield playback
    playback.deleteLater()


def test_steps_go_from_stop_to_stop(playback):
    playback.stops, seen = [3, 40], []
    for by in (-1, -1, -1, -1, 1, 2):
        playback.step(by)
        seen.append(playback.position)
    assert seen == [40, 3, 0, 0, 3, 100]


def test_playing_starts_again_at_the_end_and_waits_for_a_growing_run(qtbot, playback):
    buttons, slider = PlayButtons(playback, again="Replay"), PlaySlider(playback, "Merges")
    qtbot.addWidget(buttons)
    qtbot.addWidget(slider)
    assert buttons.toggle.text() == "Replay"
    buttons.toggle.click()
    assert (slider.value(), buttons.toggle.text()) == (0, "Pause")
    playback.grow(10, more=True)
    qtbot.waitUntil(lambda: slider.value() == 10)
    assert playback.playing
    playback.grow(20, more=False)
    qtbot.waitUntil(lambda: not playback.playing)
    slider.setValue(5)
    assert (playback.position, buttons.toggle.text()) == (5, "Play")
