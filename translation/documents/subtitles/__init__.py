"""Subtitles: `srt` and `webvtt` read the files, and `cues` the words in them."""
