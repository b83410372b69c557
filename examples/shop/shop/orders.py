from collections import Counter
from decimal import Decimal

from shop.discounts import PercentageDiscount

stock: Counter[str] = Counter()
sale = PercentageDiscount(Decimal("0.1"))


def order(sku: str, price: Decimal, quantity: int) -> tuple[Decimal, bool]:
    is_backorder = stock[sku] < quantity
    stock[sku] -= quantity
    return sale.apply(price, quantity), is_backorder
