"""Makes the tables, a user with a token, and several pages of each record."""
from datetime import datetime, timedelta, timezone
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

django.setup()

from django.contrib.auth.models import User
from rest_framework.authtoken.models import Token

from .models import Category, Customer, Order, Product, Review

call_command("migrate", run_syncdb=True, verbosity=0)
Path(settings.STATE, "token").write_text(Token.objects.create(user=User.objects.create(username="demo")).key)

START = datetime(2026, 3, 1, tzinfo=timezone.utc)
Category.objects.bulk_create(Category(name=f"Category {n}") for n in range(25))
Customer.objects.bulk_create(
    Customer(
        full_name=f"顾客 {n}", email=f"c{n}@example.com", country=["CN", "DE", "US"][n % 3],
        is_active=n % 5 > 0, referrer_id=n // 4 or None,
    )
    for n in range(67)
)
Product.objects.bulk_create(
    Product(
        title=f"Product {n}", category_id=n % 7 + 1, price=f"{n * 3 + 1}.50", stock=n % 9, archived=n % 6 == 0,
        attributes={"colour": "red"} if n % 4 == 0 else {},
    )
    for n in range(60)
)
Order.objects.bulk_create(
    Order(
        customer_id=n * 7 % 50 + 1, product_id=n * 11 % 45 + 1, quantity=n % 4 + 1,
        status=["new", "paid", "shipped", "cancelled", "paid"][n % 5], placed_at=START + timedelta(hours=n * 5),
        shipped_at=START + timedelta(hours=n * 6) if n % 5 == 2 else None,
    )
    for n in range(130)
)
Review.objects.bulk_create(Review(product_id=n % 13 + 1, stars=n % 5 + 1, text="Fine" * (n % 2)) for n in range(41))
