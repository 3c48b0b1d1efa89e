"""Plays Happy Salmon as people do: read the card, shout it, catch someone's eye, and go for it together."""

from fishbuzz.virtual.bots.person import Bot, Person
from fishbuzz_device.handheld.activity import HOLD, KEY_A, KEY_B, TAP
from shared_rules.happy_salmon.cards import SWITCH_IT_UP
from shared_rules.happy_salmon.claims import Claim
from shared_rules.happy_salmon.touches import Knock

from .body import Body, Meeting
from .referee import SalmonReferee

# With these a game takes about 45 seconds.
_READING_MS = (600, 1800)
_GLANCE_MS = (400, 1000)
_CATCHES_AN_EYE = 0.6
_PATIENCE_MS = (2000, 5000)
_REACHING_MS = (500, 1500)
# How far each of two partners strays from the instant that they mean: the standard deviation.
PRESS_SIGMA_MS = 70
_AWAITING_VERDICT_MS = 1000
_MASHING_MS = (110, 190)
_MASHER_PATIENCE_MS = (600, 6000)
# When nobody has matched for this long, a masher sees that the game needs them to play properly.
_STALLED_MS = 20_000
# A person has to find the bubbles on a screen, so bots take their time at a table with one.
_PACE_WITH_PEOPLE = 1.3
_WAITING_FOR_A_PERSON_MS = 4000
_FIRM_KNOCK = 10  # tenths of a g
_FRESH_KNOCK_MS = 400


class SalmonBot(Bot):
    def __init__(self, person: Person) -> None:
        super().__init__(person)
        self.action = ""
        self.looking = False
        self.meeting: Meeting | None = None
        self._card: object = None
        self._give_up_ms = 0.0
        self._body = Body(person)
        self._answered: Claim | None = None
        self._slapping = ""  # the colour of the person whose knocks it is answering
        self._called = ""  # the colour of the person whom it is waiting for

    def notice(self) -> None:
        person = self.person
        card = person.device.app.activity.move_serial if person.scene[0] == "card" else None
        if card == self._card:
            return
        self._card, self.looking, person.callout = card, False, ""
        self._slapping = ""
        person.drop_plan()
        if not person.mashes:
            self._body.leave_off()
        if card is None:
            return
        self.action = person.scene[1]
        if person.mashes:
            self._give_up_ms = person.now_ms + person.rng.uniform(*_MASHER_PATIENCE_MS)
            self._mash()
        else:
            person.plan(self._takes(_READING_MS), self._start_looking)

    def watch_people(self) -> None:
        """Answer a person's claim at once, as any later the next person to press would be the closer partner.

        Two people with this card may be going for each other, so then only the one called is answered.
        """
        referee = self._referee()
        if referee is None or not (self.looking or self._slapping):
            return
        bots, people = (self, *self._others()), self._people_with_my_card()
        # The latest knock of each, as the earlier ones may be long over.
        knocks = {knock.colour: knock for knock in referee.touches.knocks} if referee.touches else {}
        for claim in [*referee.claims, *filter(self._is_for_me, knocks.values())]:
            taken = any(
                bot._answered is claim or (bot is not self and bot._slapping == claim.colour) for bot in bots
            )
            meant = people == [claim.colour] or (claim.colour in people and claim.colour == self._called)
            if meant and not taken and self._slapping in ("", claim.colour):
                self._answered, self.looking = claim, False
                self._slapping = claim.colour if claim.by == "knock" else ""
                self.person.plan(0, self._answer)
                return

    def _is_for_me(self, knock: Knock) -> bool:
        """A person has no hand to hit, so they knock on something, and firmly."""
        return knock.size >= _FIRM_KNOCK and self._age_ms(knock) < _FRESH_KNOCK_MS

    def _start_looking(self) -> None:
        self._slapping = ""
        self._give_up_ms = self.person.now_ms + self._takes(_PATIENCE_MS)
        self._glance()

    def _glance(self) -> None:
        person = self.person
        if person.scene[0] != "card" or person.scene[3] == "missed":
            person.plan(self._takes(_GLANCE_MS), self._glance)
            return
        self.looking, self._called = True, ""
        person.callout = self.action.replace("_", " ").title() + "!"
        self._body.signal(self.action)
        partners: list[SalmonBot | str] = [
            bot for bot in self._others() if bot.looking and bot.action == self.action
        ]
        partners += self._people_with_my_card()
        if partners and person.rng.random() < _CATCHES_AN_EYE:
            self._turn_to(person.rng.choice(partners))
        elif person.now_ms >= self._give_up_ms:
            self._pass()
        else:
            person.plan(self._takes(_GLANCE_MS), self._glance)

    def _turn_to(self, partner: "SalmonBot | str") -> None:
        person = self.person
        if isinstance(partner, str):
            person.callout = f"{person.callout.rstrip('!')}, {self._people()[partner]}!"
            self._called = partner
            person.plan(_WAITING_FOR_A_PERSON_MS, self._pass)
            return
        meeting = Meeting({person.colour, partner.person.colour}, action=self.action)
        lead_ms = self._body.prepare(meeting, partner._body)
        delay_ms = max(self._takes(_REACHING_MS), lead_ms)
        meeting.instant_ms = person.now_ms + delay_ms
        person.on_attempt(meeting)
        for bot in (self, partner):
            bot.meet(meeting, delay_ms)

    def meet(self, meeting: Meeting, delay_ms: float) -> None:
        person = self.person
        self.meeting, self.looking = meeting, False
        self._body.leave_off()
        if self._body.go_for(meeting, delay_ms):
            person.plan(delay_ms + meeting.lasts_ms + _AWAITING_VERDICT_MS, self._start_looking)
        else:
            person.plan(delay_ms + person.rng.gauss(0, PRESS_SIGMA_MS), self._press)

    def _press(self) -> None:
        if self.meeting:
            self.meeting.acted.add(self.person.colour)
        self.person.press(TAP if self.person.one_button else KEY_A)
        self.person.plan(_AWAITING_VERDICT_MS, self._start_looking)

    def _answer(self) -> None:
        person, claim, table = self.person, self._answered, self.person.table
        self.meeting = None
        only_moves_count = table and table.options.get("input") == "motion" and person.device.arm
        # By touch the button always counts for a switch, and nothing else matches a press there.
        must_press = self.action == SWITCH_IT_UP and table and table.options.get("touch")
        if claim and (claim.felt or (only_moves_count and not must_press)):
            self._body.meet_in_thin_air(claim, self._age_ms(claim))
            person.plan(_AWAITING_VERDICT_MS, self._start_looking)
        else:
            self._press()

    def _age_ms(self, claim: Claim) -> int:
        table = self.person.table
        return (
            table.deal.clock_ms(self.person.room.table_ms()) - claim.acted_ms if table and table.deal else 0
        )

    def _pass(self) -> None:
        self.looking = False
        held_ms = self.person.press(HOLD if self.person.one_button else KEY_B)
        self.person.plan(held_ms + _AWAITING_VERDICT_MS, self._start_looking)

    def _mash(self) -> None:
        person = self.person
        self.meeting = None
        if self._is_stalled():
            self._body.leave_off()
            self._start_looking()
            return
        if person.now_ms >= self._give_up_ms:
            self._give_up_ms += _MASHER_PATIENCE_MS[1]
            person.press(HOLD if person.one_button else KEY_B)
        elif person.uses_motion:
            self._body.cheat()
        else:
            person.press(TAP if person.one_button else KEY_A)
        person.plan(person.rng.uniform(*_MASHING_MS), self._mash)

    def _is_stalled(self) -> bool:
        table, referee = self.person.table, self._referee()
        if not (table and table.deal and referee):
            return False
        last_ms = max((match["t"] for match in referee.public()["matches"]), default=0)
        return bool(table.deal.clock_ms(self.person.room.table_ms()) - last_ms > _STALLED_MS)

    def _referee(self) -> SalmonReferee | None:
        table = self.person.table
        referee = table.live_deal.referee if table and table.live_deal else None
        return referee if isinstance(referee, SalmonReferee) else None

    def _others(self) -> list["SalmonBot"]:
        return [other.bot for other in self.person.neighbours() if isinstance(other.bot, SalmonBot)]

    def _people(self) -> dict[str, str]:
        """The colour and name of each player in this game who isn't a bot."""
        table, bots = self.person.table, self.person.room.people
        players = table.live_deal.players.values() if table and table.live_deal else ()
        return {player.colour: player.label for player in players if player.id not in bots and player.present}

    def _people_with_my_card(self) -> list[str]:
        """Their colours. People shout their cards, so a bot may know them."""
        referee = self._referee()
        if referee is None:
            return []
        return [colour for colour in self._people() if referee.game.showing(colour) == self.action]

    def _takes(self, span_ms: tuple[int, int]) -> float:
        return self.person.takes(span_ms) * (_PACE_WITH_PEOPLE if self._people() else 1)


BOT = SalmonBot
