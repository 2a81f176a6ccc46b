"""The tags of the format, and the metadata that they hold."""

CREDIT_TAGS = ("title", "author", "authorid", "copyright", "source", "id", "description", "note")
# The format has no element for these keys, so each goes in a note: <note>license: MIT</note>.
KEYS_IN_NOTES = ("license", "catalogue")
METADATA = (*CREDIT_TAGS, *KEYS_IN_NOTES)

# Each tag of which a file may hold many, with the tag of its parent.
PARENT_TAGS = {
    "puzzle": "puzzleset",
    **dict.fromkeys(CREDIT_TAGS, "puzzle"),
    "color": "puzzle",
    "clues": "puzzle",
    "line": "clues",
    "count": "line",
    "solution": "puzzle",
    "image": "solution",
}
