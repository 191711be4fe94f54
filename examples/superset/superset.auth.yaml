version: 1
token:
  kind: login
  request:
    url: /api/v1/security/login
    body:
      username: demo
      password: ${SUPERSET_PASSWORD}
      provider: db
      refresh: true
  refresh:
    request:
      url: /api/v1/security/refresh
      headers:
        Authorization: Bearer $refresh_token

# A write also needs this token, and the session cookie that comes with it. The document mentions neither.
csrf:
  request:
    url: /api/v1/security/csrf_token/
  token_path: result
  header: X-CSRFToken
