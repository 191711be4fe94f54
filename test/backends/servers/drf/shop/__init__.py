"""A small shop, with a listing in each of the paging styles of Django REST framework."""
