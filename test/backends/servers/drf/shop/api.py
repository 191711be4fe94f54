import csv

from django.conf import settings
from django.conf.urls.static import static
from django.http import HttpResponse
from django.urls import include, path
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework import pagination, parsers, routers, serializers, viewsets
from rest_framework.decorators import action

from . import models


def make_serializer(model):
    meta = type("Meta", (), {"model": model, "fields": "__all__"})
    return type(f"{model.__name__}Serializer", (serializers.ModelSerializer,), {"Meta": meta})


def make_views(model):
    members = {"queryset": model.objects.order_by("id"), "serializer_class": make_serializer(model)}
    return type("Views", (viewsets.ModelViewSet,), members)


class Cursor(pagination.CursorPagination):
    ordering = "id"


class RenamedPage(pagination.PageNumberPagination):
    page_query_param = "p"
    page_size_query_param = "rows"
    max_page_size = 25


class Categories(make_views(models.Category)):
    pagination_class = None


class Products(make_views(models.Product)):
    pagination_class = pagination.LimitOffsetPagination
    filterset_fields = ["category", "archived"]


class Orders(make_views(models.Order)):
    pagination_class = Cursor
    filterset_fields = ["customer", "status"]


class Reviews(make_views(models.Review)):
    pagination_class = RenamedPage


class Documents(make_views(models.Document)):
    parser_classes = [parsers.MultiPartParser]


class Customers(make_views(models.Customer)):
    filterset_fields = ["country", "is_active"]

    @extend_schema(responses={(200, "text/csv"): str})
    @action(detail=False)
    def export(self, request):
        """Every customer, as CSV."""
        response = HttpResponse(content_type="text/csv; charset=utf-8")
        columns = ["id", "full_name", "country"]
        csv.writer(response).writerows([columns, *self.get_queryset().values_list(*columns)])
        return response


router = routers.SimpleRouter()
for views in (Categories, Customers, Products, Orders, Reviews, Documents):
    router.register(views.__name__.lower(), views)

urlpatterns = [path("api/schema/", SpectacularJSONAPIView.as_view()), path("api/", include(router.urls))]
urlpatterns += static(settings.MEDIA_URL, document_root=settings.MEDIA_ROOT)
