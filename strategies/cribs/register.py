"""The cards by game."""

from dominolab.strategies.cribs import all_fives, euronimoes, trominii

CARDS = {card.rating.game_name: card for card in (euronimoes.CARD, trominii.CARD, all_fives.CARD)}
