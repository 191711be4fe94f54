from django.db import models


class Category(models.Model):
    name = models.CharField(max_length=50)


class Customer(models.Model):
    full_name = models.CharField(max_length=50)
    email = models.EmailField()
    country = models.CharField(max_length=2)
    is_active = models.BooleanField(default=True)
    referrer = models.ForeignKey("self", null=True, on_delete=models.SET_NULL)


class Product(models.Model):
    title = models.CharField(max_length=50)
    category = models.ForeignKey(Category, on_delete=models.CASCADE)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.PositiveIntegerField(default=0)
    archived = models.BooleanField(default=False)
    attributes = models.JSONField(default=dict)


class Order(models.Model):
    customer = models.ForeignKey(Customer, on_delete=models.CASCADE)
    product = models.ForeignKey(Product, on_delete=models.CASCADE)
    quantity = models.PositiveIntegerField()
    status = models.CharField(max_length=9, choices=[(name, name) for name in ("new", "paid", "shipped", "cancelled")])
    placed_at = models.DateTimeField()
    shipped_at = models.DateTimeField(null=True)


class Review(models.Model):
    product = models.ForeignKey(Product, on_delete=models.CASCADE)
    stars = models.PositiveIntegerField()
    text = models.TextField(blank=True)


class Document(models.Model):
    title = models.CharField(max_length=50)
    file = models.FileField()
