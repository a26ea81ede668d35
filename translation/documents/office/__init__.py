"""Word, PowerPoint and Excel files: XML in a zip archive, with text in formatted runs."""
