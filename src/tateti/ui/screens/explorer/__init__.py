"""The screens that show a search: "How it thinks" and "Why that move?"."""
