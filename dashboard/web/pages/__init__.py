"""The dashboard's pages. Each module here that has a `PAGE` is one, and nothing else lists them.

    def show(library: Library) -> None:
        st.title("Decks")

    PAGE = Page(show, "Decks", path="decks", icon="style", order=40, group="Players")

A `PrizelogError` that `show` raises is shown as a message. See `dashboard.web.kit` for what pages share.
Pass a user's text through its `plain` wherever Streamlit reads Markdown.
"""
