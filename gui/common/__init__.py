"""What every part of the window uses: language, dialogs and background work."""
