"""A chat bot that hosts Memory for two, over gRPC.

Each line of its input is a channel, a user and a message. A game is labelled
with its channel, so the bot keeps nothing and can be restarted at any time.
"""

import os
import sys
import uuid
from typing import Optional

import grpc
from google.protobuf.duration_pb2 import Duration

from parlor.match.v1 import match_pb2 as match
from parlor.memory.v1 import game_pb2 as memory
from parlor.memory.v1 import service_pb2 as calls
from parlor.memory.v1.service_pb2_grpc import MemoryServiceStub

USAGE = "say !challenge USER [SEED], !flip CARD or !resign"
TIMEOUT = 10  # seconds


class Sender:
    """Makes calls for one user in one channel."""

    def __init__(self, games: MemoryServiceStub, token: str, channel: str, user: str) -> None:
        self.games = games
        self.channel = channel
        # A header whose name ends in -bin takes bytes, and so an id in any script.
        self.headers = (("authorization", f"Bearer {token}"), ("parlor-player-bin", user.encode()))

    def obey(self, words: list[str]) -> str:
        game = self.current_game()
        match words:
            case ["!challenge", _, *_] if game:
                return "finish or !resign your game here first"
            case ["!challenge", opponent]:
                return self.challenge(opponent, None)
            case ["!challenge", opponent, seed]:
                return self.challenge(opponent, int(seed))
            case ["!flip", card] if game:
                return self.flip(game, int(card))
            case ["!resign"] if game:
                request = calls.ResignGameRequest(id=game.id, request_id=str(uuid.uuid4()))
                return describe(self.games.ResignGame(request, TIMEOUT, self.headers).game)
        return USAGE

    def current_game(self) -> Optional[memory.Game]:
        request = calls.ListGamesRequest(label=self.channel, state=match.STATE_ACTIVE, page_size=1)
        found: calls.ListGamesResponse = self.games.ListGames(request, TIMEOUT, self.headers)
        return found.games[0] if found.games else None

    def challenge(self, opponent: str, seed: Optional[int]) -> str:
        seats = [match.SeatRequest(me=True), match.SeatRequest(user=opponent, joined=True)]
        request = calls.CreateGameRequest(
            request_id=str(uuid.uuid4()),
            match=match.MatchOptions(seats=seats, label=self.channel),
            rows=2,
            columns=4,
            seed=seed,
            reveal_delay=Duration(),  # the chat's history shows a miss for long enough
        )
        return describe(self.games.CreateGame(request, TIMEOUT, self.headers).game)

    def flip(self, game: memory.Game, card: int) -> str:
        request = calls.FlipRequest(id=game.id, index=card, request_id=str(uuid.uuid4()))
        flipped: calls.FlipResponse = self.games.Flip(request, TIMEOUT, self.headers)
        return f"card {card} is {face(flipped.value)}. {describe(flipped.game)}"


def face(value: int) -> str:
    return chr(ord("A") + value - 1)


def describe(game: memory.Game) -> str:
    users = [seat.user for seat in game.match.seats]
    if game.state != match.STATE_FINISHED:
        cards = [str(i) for i, card in enumerate(game.cards) if card.state == memory.CARD_STATE_HIDDEN]
        return f"{users[game.match.turn_seat]} to !flip one of {' '.join(cards)}"
    # winner_seat also reads as 0 when it is unset.
    if game.match.outcome.HasField("winner_seat"):
        return f"{users[game.match.outcome.winner_seat]} wins"
    return "It is a draw"


def explain(refusal: grpc.RpcError) -> str:
    """Gives Parlor's sentence, and the stable reason that a program would go by."""
    reason = dict(refusal.trailing_metadata() or ()).get("parlor-reason", refusal.code().name)
    return f"{refusal.details()} ({reason})"


def main() -> None:
    token = os.environ.get("PARLOR_TOKEN", "").strip()
    if not token:
        sys.exit("set PARLOR_TOKEN to what `parlor token NAME` prints")
    with grpc.insecure_channel(os.environ.get("PARLOR_ADDRESS", "127.0.0.1:50051")) as connection:
        games = MemoryServiceStub(connection)
        for line in sys.stdin:
            if len(line.split()) < 3:
                print("type a channel, a user and a message", file=sys.stderr)
                continue
            channel, user, *words = line.split()
            try:
                answer = Sender(games, token, channel, user).obey(words)
            except grpc.RpcError as refusal:
                answer = f"{user}: {explain(refusal)}"
            except ValueError:  # not a number, or too large a one
                answer = USAGE
            print(channel, answer, flush=True)


if __name__ == "__main__":
    main()
