"""The tabs. Code outside a tab knows it only through `tab.Tab`."""
