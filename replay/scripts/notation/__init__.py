"""Scripts as text, in the notation that ours are written in: `Spread(6, THEIR_BENCH)`.

The notation looks like Python, and is read with Python's parser, but nothing in it is run. `reading` builds the tree
from the words of `vocabulary` alone and checks each against its place. `writing` prints a tree, and `files` holds
both in TOML.
"""
