import { expect, test } from 'vitest'
import { envelopeOfReply } from './envelope.js'

const of = (status, body = null, headers = {}) => envelopeOfReply({ status, headers, body })

test('keeps the data and the headers that matter', () => {
  const useful = { link: '</2>; rel="next"', 'x-total-count': '9', etag: '"a"', 'x-ratelimit-remaining': '4' }
  expect(of(200, [1], { ...useful, server: 'nginx', date: 'today', 'x-request-id': 'r' })).toEqual({
    data: [1],
    error: null,
    meta: { status: 200, headers: useful },
    relates: [],
  })
})

test('tells what a HEAD found', () => {
  const headers = { 'content-length': '12', 'content-type': 'image/png' }
  expect([of(200, null, headers).meta.headers, of(200, 'text', headers).meta.headers]).toEqual([headers, undefined])
})

test.each([
  [404, { message: 'No pet' }, 'NOT_FOUND', 'The backend answered 404: No pet'],
  [422, { detail: [{ msg: '缺少字段' }] }, 'UNPROCESSABLE_CONTENT', 'The backend answered 422: 缺少字段'],
  [418, 'teapot\n', 'CLIENT_ERROR', 'The backend answered 418: teapot'],
  [500, '<html>', 'SERVER_ERROR', 'The backend answered 500.'],
  [301, null, 'REDIRECT_NOT_FOLLOWED', 'The backend answered 301.'],
])('names a %i and keeps its body', (status, data, code, message) => {
  expect(of(status, data)).toMatchObject({ data, error: { code, message }, meta: { status } })
})

test("passes a backend's own envelope through, with its codes", () => {
  const body = {
    data: null,
    error: { code: 'TASK_LOCKED', message: 'Locked', by: 'ada' },
    relates: [{ path: '/unlock' }],
  }
  expect(of(409, body)).toEqual({ ...body, meta: { status: 409 } })
  expect(of(200, body).error.code).toBe('TASK_LOCKED')
  expect(of(200, { data: 1, relates: [], meta: { page: 2 } })).toMatchObject({
    data: 1,
    error: null,
    meta: { page: 2 },
  })
  expect(of(403, { error: 'No', relates: [] }).error).toEqual({
    code: 'FORBIDDEN',
    message: 'The backend answered 403: No',
  })
})

test('wraps a body that only looks like an envelope', () => {
  expect(of(200, { data: 1, error: null }).data).toEqual({ data: 1, error: null })
})
