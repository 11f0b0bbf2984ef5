"""What surrounds the panels: actions, menus, bars, the first screen and the guide."""
