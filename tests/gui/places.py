"""A walk through everything that the window can show."""

from explorer.gui.tabs.tab_set import TABS


def in_explore(window):
    """Shows each input with each view, and the warnings, and yields each place's name."""
    explore = window.explore
    for input in explore.inputs.titles:
        explore.turn_to(explore.inputs, input)
        for view in explore.views.titles:
            explore.turn_to(explore.views, view)
            yield f"{input} as {view}"
    explore.turn_to(explore.views, "tiles")
    explore.turn_to(explore.inputs, "text")
    for switch in (explore.shows_warnings, explore.inspector.enlarged):
        switch.setChecked(True)
        yield switch.text()
        switch.setChecked(False)


def every_place(window):
    yield from in_explore(window)
    for key in TABS:
        window.show_tab(key)
        yield key
