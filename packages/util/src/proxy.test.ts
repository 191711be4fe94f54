import { expect, test } from 'vitest'
import { proxyFor } from './proxy.js'

test.each([
  ['http://10.1.2.3', 'a.test, 10.0.0.0/8', false],
  ['http://11.1.2.3', '10.0.0.0/8,fd00::/8,nonsense/99', true],
  ['http://[fd00::7]:81', '10.0.0.0/8 fd00::/8', false],
  ['http://[::1]', '0:0:0:0:0:0:0:1', false],
  ['http://[::1]:81', '[::1]:82', true],
  ['http://10.1.2.3', '2.3', true],
  ['https://api.corp.test', 'Corp.test', false],
  ['https://corp.test.', '*.corp.test:443', false],
  ['https://corp.test', '.corp.test:80', true],
  ['https://notcorp.test', 'corp.test', true],
  ['https://any.test', '*', false],
])('%s with NO_PROXY=%s goes by the proxy: %s', (url, NO_PROXY, isProxied) => {
  expect(proxyFor(new URL(url), { HTTP_PROXY: 'proxy:3128', NO_PROXY })).toBe(
    isProxied ? 'http://proxy:3128' : undefined,
  )
})

test('HTTPS_PROXY is for https alone, and the lower-case name wins', () => {
  const env = { https_proxy: 'http://a', HTTPS_PROXY: 'http://b' }
  expect(['https://x.test', 'http://x.test'].map((url) => proxyFor(new URL(url), env))).toEqual(['http://a', undefined])
})
