"""The dashboard: a Streamlit app with a page for each of prizelog's jobs.

Start at `pages`, which says how to add one, and `kit`, which has the helpers that pages share. `launch` starts the
server that runs `app`. Each other folder holds the parts of one large page.
"""

from replay.released.paths import keep_importable

keep_importable(
    {"dashboard.web.viewer": "dashboard.viewer", "dashboard.web.viewer.component": "dashboard.web.components"}
)
