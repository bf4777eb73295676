// Does nothing, to show what a page pays for any content script.
