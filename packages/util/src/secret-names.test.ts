import { expect, test } from 'vitest'
import { mentionsCredential, namesCredential, namesSecret } from './secret-names.js'

const words = (text) => text.trim().split(/\s+/)

test('a name that only looks like a secret is none', () => {
  const names = words(`max_tokens maxOutputTokens cursor_token nextPageToken NextContinuationToken $skiptoken syncToken
    token_type tokenCount sort_key Idempotency-Key projectKey author keywords passengers bypass_cache secretary
    password_policy secret_name auth_method tokenizer 密度`)
  expect(names.filter((name) => namesSecret(name) || namesCredential(name) || mentionsCredential(name))).toEqual([])
})

test('a secret stays one beside a harmless word', () => {
  const credentials = words(`token access_token page_access_token pagerduty_token nextcloud_password cursor_api_key
    author_token bypass_secret passenger_password X-API-Key Authorization password_confirmation 密码`)
  expect(credentials.filter((name) => !namesCredential(name) || !mentionsCredential(name))).toEqual([])
  const others = words(
    'key tokens access_tokens session_id X-Amz-Signature otp pin primary_key auth[token] escrow_key async_token',
  )
  expect([...credentials, ...others].filter((name) => !namesSecret(name))).toEqual([])
  expect(words('password_old secret_value key').map(mentionsCredential)).toEqual([true, true, false])
})
