#!/bin/sh
# Runs the shop on 127.0.0.1:$PORT until it is stopped, and leaves an API token in $STATE/token.
set -eu

/usr/bin/python3 -c 'import drf_spectacular, django_filters' || {
  echo "Install Debian's python3-djangorestframework-spectacular and python3-django-filters." >&2
  exit 1
}
mkdir -p "$STATE"
cd "$(dirname "$0")"
export STATE PYTHONDONTWRITEBYTECODE=1 DJANGO_SETTINGS_MODULE=shop.settings
/usr/bin/python3 -m shop.seed
exec /usr/bin/python3 -m django runserver --noreload "127.0.0.1:$PORT"
