"""The page's HTML, CSS and scripts. They are copied into it as they are, with no build step."""
