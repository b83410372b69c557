"""Ways to lower the price of an order. PercentageDiscount is the usual one."""

from abc import ABC, abstractmethod
from decimal import Decimal


class Discount(ABC):
    """A rule that lowers a price."""

    @abstractmethod
    def apply(self, price: Decimal, quantity: int) -> Decimal: ...


class PercentageDiscount(Discount):
    """Takes a share off the price."""

    def __init__(self, share: Decimal) -> None:
        self.share = share

    def apply(self, price: Decimal, quantity: int) -> Decimal:
        return price * quantity * (1 - self.share)


class FixedDiscount(Discount):
    """Takes a fixed amount off the price."""

    def __init__(self, amount: Decimal) -> None:
        self.amount = amount

    def apply(self, price: Decimal, quantity: int) -> Decimal:
        return max(price * quantity - self.amount, Decimal(0))


class BulkDiscount(Discount):
    """Takes one item in every few off the price."""

    def __init__(self, every: int) -> None:
        self.every = every

    def apply(self, price: Decimal, quantity: int) -> Decimal:
        return price * (quantity - quantity // self.every)
