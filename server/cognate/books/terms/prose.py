"""Terms that a textbook defines in passing: "A **heap** is …", "… is called a *heap*"."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from cognate.books.draft import END, OMISSION, Mark, unmarked
from cognate.books.records import Block, Passage, Term
from cognate.books.sentences import split_sentences
from cognate.books.terms.entries import make_term
from cognate.text.words import singular


def inferred_terms(passages: Sequence[Passage], path: PurePath) -> Iterator[Term]:
    """The author must single the phrase out, in a sentence that defines it and stands alone."""
    project_headings = 1 if path.stem.lower() == "readme" else 0
    for index, passage in enumerate(passages):
        if passage.block not in (Block.PARAGRAPH, Block.ITEM):
            continue
        opens_section = len(passage.headings) > project_headings and (
            index == 0 or passages[index - 1].headings != passage.headings
        )
        if not (END in passage.text or opens_section):
            continue
        sentences = split_sentences(passage.text)
        for position, sentence in enumerate(sentences):
            if position and (named := _NAMES_THE_LAST.fullmatch(sentence)):
                last = sentences[position - 1]
                found = [[named[1]]] if _stands_alone(unmarked(last)) else []
                sentence = f"{last} {sentence}"
            elif _stands_alone(unmarked(sentence)):
                found = list(_stressed_definitions(sentence))
                if not found and opens_section and position < 2:
                    found = list(_heading_definition(unmarked(sentence), passage.headings[-1]))
            else:
                continue
            for name, *aliases in found:
                if _is_concept_name(name) and (
                    term := make_term(name, sentence, index, aliases, declared=False)
                ):
                    yield term


_PHRASE = re.compile(rf"([\ufdd1\ufdd2\ufdd4])([^\ufdd0-\ufdd4]{{2,60}}){END}")
_OTHER_NAME = re.compile(
    rf" ?(?:\((?:or |also called )?[\ufdd1-\ufdd4]?(?P<short>[A-Z][\w/-]{{1,10}}){END}?\)"
    rf"|(?:, | ?\()?(?:or|(?:also|sometimes) (?:called|known as)) (?:simply |just )?(?:an? |the )?"
    rf"[\ufdd1\ufdd2\ufdd4](?P<long>[^\ufdd0-\ufdd4]{{2,60}}){END}[,)]?)"
)
_OPENING = r"(?:(?:In [\w -]{3,40}|\w+ly|\w+ly speaking|Thus|In short), )?"
_BEFORE_SUBJECT = re.compile(rf"{_OPENING}(?P<article>[Aa]n? |[Tt]he (?:term )?)?")
_QUALIFIER = r"(?:,? (?:\$[^$]{1,30}\$|`\w{1,3}`),?)?(?: (?:of|for|in|on|between) [^,;:]{1,50}?)?"
_NOT_A_KIND = (
    r"(?!(?:very|more|most|good|great|bad|best|better|same|bit|little|lot|first|second|next|last"
    r"|only|main|important|example|key|following|reason|subject|topic|default|ones?|case)\b)"
)
_DEFINING_VERB = re.compile(
    rf"{_QUALIFIER} (?:(?:is|are) (?:(?:simply|just|essentially|basically) )?"
    rf"(?:(?:an?|the|any) {_NOT_A_KIND}|one (?:that|in|whose|where|for) |defined (?:as|to be) )"
    r"|refers? to |means |denotes |consists of |measures |occurs when )"
)
_PLURAL_KIND = re.compile(
    r" are (?:[\w-]+ ){0,2}[\w-]+[^\Wsu]s (?:that|which|whose|where|in which) "
)
_CALLED = (
    r"(?: (?:is|are) (?:\w+ly |often |also |sometimes )?"
    r"(?:called|known as|termed|referred to as|said to be)"
    r"|, (?:\w+ly |often )?(?:called|known as))(?: an?| the)? "
)
_NAMING = re.compile(rf"{_CALLED}$")
_NAMES_THE_LAST = re.compile(
    rf"(?:This|These|Such an?)(?: [a-z]+){{0,3}}{_CALLED}"
    rf"[\ufdd1\ufdd2\ufdd4]([^\ufdd0-\ufdd4]{{2,60}}){END}\."
)
_APPOSITION = re.compile(
    rf", (?:which (?:is|are) (?:an?|the) {_NOT_A_KIND}|which means |in which |i\.e\., |that is, )"
)
_DEFINE = re.compile(rf"{_OPENING}[Ww]e define (?:an? |the )?")
_DEPENDS_ON_CONTEXT = re.compile(
    r"(?:This|These|That|Those|Such|It|Its|They|Their|Here|He|She|Then|Otherwise|But|And|So|Both"
    r"|However|Note|Each of"
    r"|In (?:this|that|these|such|our|other)|For (?:this|that|example|instance)"
    r"|The (?:result\w*|former|latter|first|second|third|last|other|above|same|two|idea)|Another"
    r"|Our|One such|Write|Show|Prove|Implement|Suppose)\b"
    r"|.*\b(?:above|below|as follows|the following|[Ff]igure|in this case"
    r"|this (?:section|chapter|book|lecture)"
    r"|[Yy]our?|this (?:\w+ ){1,2}is (?:\w+ )?(?:called|known))\b"
)
_NAME = re.compile(r"[^\W\d][\w'’–/-]*(?: [\w'’–/-]+){0,4}")
_NOT_IN_NAMES = frozenset(
    """a above all also always an another any are be before below best both but can caution
    change changes could current deprecated did do does each either every example exercise fact
    false first following goal hint how idea if important is it its last latter may more most
    must never new next no none not note notice now only other our proof question really reason
    recall remark remember same second should so solution some step summary that the theorem
    there these they third this those tip todo true very warning was we what when where which
    why will you your""".split()  # noqa: SIM905
)


def _stands_alone(sentence: str) -> bool:
    return (
        sentence.rstrip('"”’)').endswith(".")
        and sentence[0].isupper()
        and 7 <= sentence.count(" ") <= 70
        and sentence.count("`") <= 8
        and OMISSION not in sentence
        and not _DEPENDS_ON_CONTEXT.match(sentence)
    )


def _stressed_definitions(sentence: str) -> Iterator[list[str]]:
    for phrase in _PHRASE.finditer(sentence):
        names, end = _with_other_names(phrase[2], sentence, phrase.end())
        before, after = unmarked(sentence[: phrase.start()]), unmarked(sentence[end:])
        subject = _BEFORE_SUBJECT.fullmatch(before)
        certain = phrase[1] == Mark.DEFINED
        if (
            (subject and (_DEFINING_VERB.match(after) or _PLURAL_KIND.match(after)))
            or (subject and certain and subject["article"] and _OWN_VERB.match(after))
            or _is_named(phrase[2], before, after)
            or _DEFINE.fullmatch(before)
            or (before.endswith((" a ", " an ", " the ")) and _APPOSITION.match(after))
            or (before.endswith((" is ", " is a ", " is an ")) and after.startswith(" if "))
        ) and (certain or not _is_product(phrase[2], before)):
            yield names


def _is_named(name: str, before: str, after: str) -> bool:
    """ "… is called *x*": enough is said around it, and the stress covers the name."""
    naming = _NAMING.search(before)
    if not naming or _NAME_GOES_ON.match(after):
        return False
    of_one_formula = before[: naming.start()].endswith(("$", "`"))
    return bool(_CONDITION.match(after)) or (
        before.count(" ") >= 7 and (" " in name or not of_one_formula)
    )


_NAME_GOES_ON = re.compile(
    r" (?!(?:and|or|of|if|when|for|in|on|to|at|with|from|by|because|since|as|that|which)\b)[a-z]"
)
_OWN_VERB = re.compile(rf"{_QUALIFIER} (?:is [a-z]+ed |(?!is |was |has |this |as )[a-z]+s )")
_CONDITION = re.compile(r" (?:if|when) ")


def _heading_definition(sentence: str, heading: str) -> Iterator[list[str]]:
    """Under "Binary heaps", a section opens "A binary heap is a …"."""
    title = re.sub(r"^[\d.]+ |^(?:What (?:is|are) )?(?:[Tt]he |[Aa]n? )?|\?$| \(.*\)$", "", heading)
    subject = _BEFORE_SUBJECT.match(sentence)
    assert subject
    words = sentence[subject.end() :].split(" ")[: title.count(" ") + 1]
    name = " ".join(words).rstrip(",")
    particular = (subject["article"] or "").lower() == "the " and " " not in name
    if singular(name.lower()) == singular(title.lower()) and not particular:
        names, end = _with_other_names(name, sentence, subject.end() + len(name))
        after = sentence[end:]
        if (_DEFINING_VERB.match(after) or _PLURAL_KIND.match(after)) and not _is_product(
            name, subject[0]
        ):
            yield names


def _with_other_names(name: str, sentence: str, end: int) -> tuple[list[str], int]:
    names = [name]
    while other := _OTHER_NAME.match(sentence, end):
        names.append(other["short"] or other["long"])
        end = other.end()
    return names, end


def _is_product(name: str, before: str) -> bool:
    """A sentence may open with a tool (Redis) or an idea (Recursion): the ending tells which."""
    if re.search(r"[a-z][A-Z]|_", name):
        return True
    return not before and " " not in name and not _IDEA_ENDING.search(name)


_IDEA_ENDING = re.compile(r"(?:ion|ing|ity|ism|[ae]nc[ey]|ment|ness|th|ics|ure|put|[^aiou]s)$")


def _is_concept_name(name: str) -> bool:
    words = name.lower().split()
    return (
        bool(_NAME.fullmatch(name))
        and len(name) > 2
        and _NOT_IN_NAMES.isdisjoint(words)
        and not words[-1].endswith("ly")
    )
