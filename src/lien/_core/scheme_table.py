"""What is known of each scheme. `lien.schemes.info` is its public face."""

# Name, default port, whether the transport is encrypted.
SCHEMES: tuple[tuple[str, int | None, bool], ...] = (
    ("about", None, False),
    ("blob", None, False),
    ("data", None, False),
    ("file", None, False),
    ("ftp", 21, False),
    ("git", 9418, False),
    ("http", 80, False),
    ("https", 443, True),
    ("javascript", None, False),
    ("mailto", None, False),
    ("postgresql", 5432, False),
    ("redis", 6379, False),
    ("sip", 5060, False),
    ("sms", None, False),
    ("ssh", 22, True),
    ("tel", None, False),
    ("urn", None, False),
    ("ws", 80, False),
    ("wss", 443, True),
    ("xmpp", None, False),
)
