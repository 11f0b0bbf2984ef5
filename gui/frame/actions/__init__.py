"""One table of what the user can do, which feeds the menus, the buttons and the shortcuts.

Every shortcut uses Ctrl or a function key, so none takes a key from a Pinyin input method.
"""
