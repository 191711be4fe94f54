# Gitea wants "Authorization: token T". Its document says so only in prose.
version: 1
token:
  kind: api_key
  name: Authorization
  prefix: token
  value: ${GITEA_TOKEN}
