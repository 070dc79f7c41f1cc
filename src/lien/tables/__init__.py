"""Table files, read and written as a stream of Arrow batches, for `lien table`."""

__all__: list[str] = []
