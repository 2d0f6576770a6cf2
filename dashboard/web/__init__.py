"""The dashboard: Streamlit pages, and the replay viewer that exported pages share with it."""
