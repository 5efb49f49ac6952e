"""Why a text gives its tokens."""
