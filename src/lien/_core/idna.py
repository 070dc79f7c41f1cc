"""UTS #46 with the options of the URL Standard: https://url.spec.whatwg.org/#idna"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        DELETE,
        DOT,
        HYPHEN,
        LOWER_N,
        LOWER_X,
        NOT_LETTER_DIGIT_HYPHEN,
        PLAIN_DOMAIN,
    )
    from lien._core.codes import ABSENT, DOMAIN_TO_ASCII, HOST_TOO_LONG, MAX_IDNA_LENGTH
    from lien._core.faults import fail
    from lien._core.native import append_word, find
    from lien._core.punycode import append_punycode, decode_punycode
    from lien._core.structs import Buffer, Bytes, CodePoints, Parser, append, append_byte, reserve
    from lien._core.text import (
        append_code_point,
        code_point_at,
        find_class,
        sequence_size,
        starts_with,
    )
    from lien._core.unicode_data import BLOCK_STARTS, MAPPINGS, PROPERTIES
    from lien._core.unicode_flags import (
        BIDI_AN,
        BIDI_EN,
        BIDI_L,
        BIDI_NSM,
        BIDI_OTHER,
        BIDI_R,
        BLOCK_BITS,
        BREAKS_BIDI_RULE,
        COMBINING_CLASS_SHIFT,
        JOINER,
        JOINS_NEXT,
        JOINS_PREVIOUS,
        MAPPED,
        MAPPING_SHIFT,
        MARK,
        MAX_DNS_LABEL,
        MAX_DNS_NAME,
        NFC_MAY_CHANGE,
        RIGHT_TO_LEFT,
        TRANSPARENT,
        UNUSUAL,
        VALID,
        VIRAMA,
        ZERO_WIDTH_NON_JOINER,
    )


def _properties(point: int) -> int:
    return PROPERTIES[BLOCK_STARTS[point >> BLOCK_BITS] + (point & (1 << BLOCK_BITS) - 1)]


def _map(points: CodePoints, limit: int, src: Bytes, start: int, end: int) -> int:
    """Step 1 of the processing. Returns where it stopped: `end`, unless `limit` was passed."""
    count = 0
    points.are_ordinary = True
    while start < end:
        size = 1
        point = PLAIN_DOMAIN[src[start]]
        properties = VALID
        if not point:
            size = sequence_size(src, start, end)
            point = code_point_at(src, start, size)
            properties = _properties(point)
            if properties & (VALID | UNUSUAL) != VALID or point <= DELETE:
                points.are_ordinary = False
        if properties & MAPPED:
            mapping = properties >> MAPPING_SHIFT
            if count + MAPPINGS[mapping] > limit:
                break
            for i in range(MAPPINGS[mapping]):
                points.at[count] = MAPPINGS[mapping + 1 + i]
                count += 1
        elif count == limit:
            break
        else:
            points.at[count] = point
            count += 1
        start += max(size, 1)
    points.size = count
    return start


def _passes_nfc_quick_check(points: CodePoints) -> bool:
    """https://www.unicode.org/reports/tr15/#Detecting_Normalization_Forms"""
    previous_class = 0
    for i in range(points.size):
        properties = _properties(points.at[i])
        combining_class = properties >> COMBINING_CLASS_SHIFT
        if properties & NFC_MAY_CHANGE or 0 < combining_class < previous_class:
            return False
        previous_class = combining_class
    return True


def _compose(points: CodePoints) -> bool:
    """Put `points` in NFC, and say whether that changed them. Few hosts get here."""
    text = "".join([chr(points.at[i]) for i in range(points.size)])
    # Unicode never changes the normal form of assigned characters, so Python's older tables serve
    # for those that they know. Loading unicodedata2 turns the GIL on in a free-threaded Python.
    import unicodedata

    normalize = unicodedata.normalize
    if "Cn" in map(unicodedata.category, text):
        import unicodedata2

        normalize = unicodedata2.normalize
    composed = normalize("NFC", text)[:MAX_IDNA_LENGTH]
    points.size = len(composed)
    for i in range(points.size):
        points.at[i] = ord(composed[i])
    return bool(composed != text)


def _joins(points: CodePoints, index: int, step: int, stop: int, side: int) -> bool:
    """Whether the first letter met from `index`, in the direction of `step`, joins on `side`."""
    index += step
    while index != stop and _properties(points.at[index]) & TRANSPARENT:
        index += step
    return index != stop and _properties(points.at[index]) & side != 0


def _is_joiner_allowed(points: CodePoints, index: int, start: int, end: int) -> bool:
    """The CONTEXTJ rules: RFC 5892, appendix A."""
    if index > start and _properties(points.at[index - 1]) >> COMBINING_CLASS_SHIFT == VIRAMA:
        return True
    return (
        points.at[index] == ZERO_WIDTH_NON_JOINER
        and _joins(points, index, -1, start - 1, JOINS_NEXT)
        and _joins(points, index, 1, end, JOINS_PREVIOUS)
    )


def _has_ace_prefix(points: CodePoints, start: int, end: int) -> bool:
    return (
        _has_reserved_hyphens(points, start, end)
        and points.at[start] == LOWER_X
        and points.at[start + 1] == LOWER_N
    )


def _has_reserved_hyphens(points: CodePoints, start: int, end: int) -> bool:
    return end - start >= 4 and points.at[start + 2] == HYPHEN and points.at[start + 3] == HYPHEN


def _find_invalid(points: CodePoints, start: int, end: int) -> int:
    """The first code point of a label to break the validity criteria (section 4.1), or `end`."""
    if start < end and _properties(points.at[start]) & MARK:
        return start
    for i in range(start, end):
        point = points.at[i]
        if point <= DELETE:
            if PLAIN_DOMAIN[point] != point or not point:
                return i
        elif not _properties(point) & VALID or (
            _properties(point) & JOINER and not _is_joiner_allowed(points, i, start, end)
        ):
            return i
    return end


def _bidi_verdict(points: CodePoints, start: int, end: int) -> int:
    """How a valid label stands with the Bidi rule: RFC 5893, section 2."""
    seen = 0
    last = 0
    for i in range(start, end):
        properties = _properties(points.at[i])
        seen |= properties
        last = last if properties & BIDI_NSM else properties
    if start == end:
        return 0
    first = _properties(points.at[start])
    if first & BIDI_R:
        mixes_digits = seen & BIDI_EN != 0 and seen & BIDI_AN != 0
        ends_well = last & (BIDI_R | BIDI_EN | BIDI_AN) != 0
        obeys = ends_well and not mixes_digits and not seen & (BIDI_L | BIDI_OTHER)
    else:
        ends_well = last & (BIDI_L | BIDI_EN) != 0
        obeys = ends_well and first & BIDI_L != 0 and not seen & (BIDI_R | BIDI_AN | BIDI_OTHER)
    return (RIGHT_TO_LEFT if seen & (BIDI_R | BIDI_AN) else 0) | (0 if obeys else BREAKS_BIDI_RULE)


def _is_ascii_label(points: CodePoints, start: int, end: int) -> bool:
    for i in range(start, end):
        if points.at[i] > DELETE:
            return False
    return True


def _decode_label(label: CodePoints, src: Bytes, start: int, end: int) -> bool:
    """Fill `label` from an ASCII label, decoding `xn--`, and say whether it is valid."""
    if not starts_with(src, start, end, b"xn--"):
        return _map(label, MAX_IDNA_LENGTH, src, start, end) == end
    if (
        not decode_punycode(label, src, start + 4, end)
        or _is_ascii_label(label, 0, label.size)
        or _has_ace_prefix(label, 0, label.size)
        or _find_invalid(label, 0, label.size) < label.size
    ):
        return False
    return _passes_nfc_quick_check(label) or not _compose(label)


def append_ascii_domain(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """Unicode ToASCII, for a domain that is not ASCII. A fault's position is in `src`."""
    points = cython.declare(CodePoints)
    if _is_too_long(src, start, end) or _map(points, MAX_IDNA_LENGTH, src, start, end) < end:
        return fail(parser, HOST_TOO_LONG, start)
    if not points.are_ordinary and not _passes_nfc_quick_check(points):
        _compose(points)

    out = parser.out
    first = out.size
    needs_second_look = False
    label_start = 0
    while label_start <= points.size:
        if label_start:
            append_byte(out, DOT)
        label_end = _copy_ascii_label(out, points, label_start)
        if label_end == ABSENT:
            label_end = label_start
            while label_end < points.size and points.at[label_end] != DOT:
                label_end += 1
            append_word(out, b"xn--")
            append_punycode(out, points, label_start, label_end)
        if not points.are_ordinary:
            invalid = _find_invalid(points, label_start, label_end)
            if invalid < label_end:
                return fail(parser, DOMAIN_TO_ASCII, _map(points, invalid, src, start, end))
            if _bidi_verdict(points, label_start, label_end) & RIGHT_TO_LEFT:
                needs_second_look = True
        if _has_ace_prefix(points, label_start, label_end):
            needs_second_look = True
        label_start = label_end + 1

    # Punycode in the input and the Bidi rule are both judged on the whole, decoded domain.
    if not points.size or (
        needs_second_look and not is_valid_domain(out.data, first, out.size, False)
    ):
        return fail(parser, DOMAIN_TO_ASCII, start)
    return end


def _copy_ascii_label(out: Buffer, points: CodePoints, start: int) -> int:
    """Write the label at `start` and return its end, or write nothing if it is not ASCII."""
    reserve(out, points.size - start)
    data = out.data
    size = out.size
    while start < points.size and points.at[start] != DOT:
        if points.at[start] > DELETE:
            return ABSENT
        data[size] = points.at[start]
        size += 1
        start += 1
    out.size = size
    return start


def _is_too_long(src: Bytes, start: int, end: int) -> bool:
    if end - start <= MAX_IDNA_LENGTH:
        return False
    for _ in range(MAX_IDNA_LENGTH):
        start += max(sequence_size(src, start, end), 1)
        if start == end:
            return False
    return True


def is_valid_domain(src: Bytes, start: int, end: int, strict: bool) -> bool:
    """Whether a parsed domain passes UTS #46, which browsers do not ask of one typed in ASCII.

    `strict` adds CheckHyphens, UseSTD3ASCIIRules and VerifyDnsLength.
    """
    label = cython.declare(CodePoints)
    if strict and end - start > MAX_DNS_NAME:
        return False
    verdicts = 0
    length = 0
    while start <= end:
        label_end = find(src, DOT, start, end)
        if not _decode_label(label, src, start, label_end):
            return False
        if strict and not _is_strict_label(label, src, start, label_end):
            return False
        verdicts |= _bidi_verdict(label, 0, label.size)
        length += label.size + 1
        if length - 1 > MAX_IDNA_LENGTH:
            return False
        start = label_end + 1
    return verdicts != RIGHT_TO_LEFT | BREAKS_BIDI_RULE


def _is_strict_label(label: CodePoints, src: Bytes, start: int, end: int) -> bool:
    return (
        0 < end - start <= MAX_DNS_LABEL
        and find_class(src, NOT_LETTER_DIGIT_HYPHEN, start, end) == end
        and label.at[0] != HYPHEN
        and label.at[label.size - 1] != HYPHEN
        and not _has_reserved_hyphens(label, 0, label.size)
    )


def append_unicode_domain(out: Buffer, src: Bytes, start: int, end: int) -> bool:
    """Unicode ToUnicode, for a parsed domain. Nothing is written if it has no other spelling."""
    label = cython.declare(CodePoints)
    if find(src, HYPHEN, start, end) == end:
        return False
    if end - start > MAX_IDNA_LENGTH and not is_valid_domain(src, start, end, False):
        return False
    first = out.size
    verdicts = 0
    label_start = start
    while label_start <= end:
        label_end = find(src, DOT, label_start, end)
        if not starts_with(src, label_start, label_end, b"xn--"):
            append(out, src, label_start, label_end)
        elif _decode_label(label, src, label_start, label_end):
            verdicts |= _bidi_verdict(label, 0, label.size)
            for i in range(label.size):
                append_code_point(out, label.at[i])
        else:
            break
        if label_end < end:
            append_byte(out, DOT)
        label_start = label_end + 1
    # Only the Bidi rule can fault a label that is not Punycode.
    if label_start <= end or (
        verdicts & RIGHT_TO_LEFT and not is_valid_domain(src, start, end, False)
    ):
        out.size = first
        return False
    return True
