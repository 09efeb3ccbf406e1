"""A made-up language and a VerbNet of three classes, small enough to know the right answers."""

from verblattice.lexicon import Frame, Lexicon, Location, Reading
from verblattice.lexicon.verbnet import Member, VerbNet, VerbNetClass, VerbNetFrame
from verblattice.lexicon.verdicts import Verdict

HERE = Location("example", 1)
BREAK, GIVE, RUN = "break-45.1", "give-13.1", "run-51.3.2"
ENGLISH = {
    BREAK: ("break crack shatter smash snap split", {"subj#obj": "Agent Patient", "subj": "Patient"}),
    GIVE: ("give hand lend pass sell yield", {"subj#obj#comp_to": "Agent Theme Recipient"}),
    RUN: ("hop jog run stroll swim walk", {"subj#loc": "Theme Location", "subj": "Theme"}),
}
FRAMES = {BREAK: "subj#obj subj", GIVE: "subj#obj#comp_to", RUN: "subj#loc"}


def verbnet(sense_keys=None):
    classes = {}
    for name, (words, roles) in ENGLISH.items():
        frames = tuple(
            VerbNetFrame(frame, (Frame.parse(frame),), tuple(zip(frame.split("#"), own.split(), strict=True)))
            for frame, own in roles.items()
        )
        members = tuple(Member(word, word, HERE, (sense_keys or {}).get(word, ())) for word in words.split())
        classes[name] = VerbNetClass(
            id=name,
            parent=None,
            top=name,
            location=HERE,
            members=members,
            own_frames=frames,
            frames=frames,
            roles=(),
        )
    return VerbNet("verbnet", "3.2", "en", classes)


def reading(verb, frames, *translations, key=None):
    return Reading(
        source="table",
        key=key or verb,
        verb=verb,
        headword=verb,
        location=HERE,
        frames=tuple(map(Frame.parse, frames.split())),
        translations=translations,
    )


def lexicon(*readings, translated=True):
    """Six verbs of each class, `b1` to `r6`, each with one translation; and `readings`."""
    regular = [
        reading(f"{name[0]}{number}", FRAMES[name], *[word] * translated)
        for name, (words, _) in ENGLISH.items()
        for number, word in enumerate(words.split(), 1)
    ]
    return Lexicon("table", "und", (*regular, *readings))


def verdict(subject, target, accepted, reviewer="reviewer-1"):
    return Verdict(kind="membership", subject=subject, target=target, accepted=accepted, reviewer=reviewer)


def classes_of(result, verb):
    return {member.verbnet_class: member for member in result.memberships if member.verb == verb}
