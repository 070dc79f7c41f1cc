"""The work of `lien site`, on a folder of pages. No name here is public."""

__all__: list[str] = []
