import { expect, test } from 'vitest'
import { findFault } from './judge.js'
import { deriveReplyFacts } from './reply-facts.js'

const object = (properties) => ({ type: 'object', properties })
const fields = (...names) => object(Object.fromEntries(names.map((name) => [name, {}])))

function judge(body, { output, error, path = '/things', effect = 'read', sent } = {}) {
  const responses = error ? [{ status: 0, schema: error }] : []
  const facts = deriveReplyFacts({ path, effect, output, responses }, {})
  return findFault({ status: 200, headers: {}, body }, { isWrite: effect !== 'read', facts, sent })
}

test.each([
  [{ ok: false, error: 'missing_scope', needed: 'chat:write' }],
  [{ ok: false }],
  [{ success: false, message: 'Out of stock', orderId: 7 }, { effect: 'write' }],
  [{ isSuccess: false, errors: ['Taken'] }],
  [{ code: 200, success: false, msg: '' }],
  [{ code: 500, msg: '用户名已存在' }],
  [{ code: 500, msg: '系统繁忙', total: 0, rows: [] }, { output: fields('code', 'msg', 'total', 'rows') }],
  [{ code: 401, msg: 'x' }, { output: fields('code', 'name') }],
  [{ code: -1, data: null }],
  [{ code: 1002003, msg: '余额太少', data: null }],
  [{ code: 'A0230', msg: '稍后再试' }],
  [{ code: 400, message: 'Bad', data: { name: 'required' } }],
  [{ code: 0, msg: '保存失败', data: null }],
  [{ code: 1, msg: '库存不足' }],
  [{ code: 1, msg: 'The order was not created', data: null }],
  [{ code: 7, msg: '操作不成功' }],
  [{ Code: 'isv.BUSINESS_LIMIT_CONTROL', Message: '触发流控', RequestId: 'r' }],
  [{ errcode: 40013, errmsg: 'invalid appid' }],
  [{ errcode: 40013 }],
  [{ errno: 1, errmsg: 'busy' }],
  [{ return_code: 'FAIL', return_msg: '签名错误' }],
  [{ status: 'error', message: 'Quota' }],
  [{ stat: 'fail', code: 100, message: 'Invalid API Key' }],
  [{ status: 'REQUEST_DENIED', error_message: 'No key', results: [] }],
  [{ status: false, message: 'Declined' }, { effect: 'write' }],
  [{ status: 500, msg: 'x' }, { output: fields('id', 'status') }],
  [{ error: { code: 498, message: 'Invalid token' } }],
  [{ errors: [{ message: 'No such field' }], data: null }],
  [{ jsonrpc: '2.0', id: 1, error: { code: -32601 } }],
  [{ Response: { Error: { Code: 'AuthFailure' }, RequestId: 'r' } }],
  [{ accepted: false }, { effect: 'write', output: object({ accepted: { const: true } }) }],
  [{ verdict: 'no' }, { output: object({ verdict: { enum: ['yes'] } }), error: object({ verdict: { enum: ['no'] } }) }],
  [{ code: 1, msg: '太多' }, { output: object({ code: { description: '0 表示成功,1 表示失败' }, msg: {} }) }],
  [
    { ok: false, error: 'x' },
    { path: '/health', output: object({ ok: { enum: [true] } }) },
  ],
])('%j reports a failure', (body, call) => {
  expect(judge(body, call)).toBe('OPERATION_FAILED')
})

test.each([
  ...[0, 1, 200, '200', '00000', 10000, 20000, 'SUCCESS', 'OK'].map((code) => [{ code, msg: '', data: null }]),
  [{ code: 0, msg: '导入成功,失败 0 条' }],
  [{ code: 0, msg: 'no data', data: [] }],
  [{ code: 1, msg: 'no data', data: [] }],
  [{ code: 1, msg: '已保存' }],
  [{ code: 1, msg: 'Bitte sehr', data: { id: 1 } }],
  [{ code: 666, msg: '查询', data: [1] }],
  [{ code: 666, msg: '操作成功' }],
  [{ errcode: 0, errmsg: 'ok' }],
  [{ error: null, data: null }],
  [{ error: { code: 0, message: '' } }],
  [{ code: 'DE', name: 'Germany' }],
  [{ code: 'NO' }],
  [{ code: 'SAVE10', message: 'Ten off' }],
  [{ code: 500, message: '500 points', discount: 5 }],
  [{ code: 404, message: 'Not Found', count: 3 }, { output: fields('code', 'message', 'count') }],
  [
    { code: 404, message: 'Not Found' },
    { effect: 'write', sent: { code: 404 } },
  ],
  [{ ok: false, checks: { db: 'down' } }],
  [{ ok: false, error: 'db is down' }, { path: '/healthz' }],
  [{ id: 7, status: 'failed', error: 'Out of memory', success: false }],
  [{ status: 'failed', error: 'Out of memory' }, { path: '/jobs/{id}' }],
  [{ status: 'failed', error: 'x' }, { output: object({ status: { enum: ['running', 'failed'] }, error: {} }) }],
  [{ valid: false, errors: ['Too short'] }, { effect: 'write' }],
  [{ errors: [{ line: 1 }] }, { path: '/codeowners/errors' }],
  [{ errors: [{ message: 'Partly' }], data: { a: 1 } }],
  [{ ok: false, issues: [{ id: 'a' }] }, { effect: 'write' }],
  [[{ ok: false }]],
])('%j reports none', (body, call) => {
  expect(judge(body, call)).toBeUndefined()
})

test('a code of 1 with no data and a message that says neither is no success, unless the document says so', () => {
  const body = { code: 1, msg: 'Kontingent erschöpft' }
  expect(judge(body)).toBe('UNEXPECTED_REPLY')
  expect(judge(body, { output: object({ code: { description: '1: success' }, msg: {} }) })).toBeUndefined()
})

const PAGE = '<!DOCTYPE html><title>Sign in</title>'
const REPORT = '<!DOCTYPE html><title>Sales</title>'

test.each([
  ['text/html', PAGE, { accept: 'text/csv' }, 'UNEXPECTED_REPLY'],
  ['text/html', PAGE, { accept: 'application/json', form: 'structure' }, 'UNEXPECTED_REPLY'],
  ['text/html', PAGE, { isWrite: true }, 'UNEXPECTED_REPLY'],
  ['text/html', PAGE, { accept: 'text/html' }, undefined],
  ['text/html', PAGE, {}, 'UNEXPECTED_REPLY'],
  ['text/html', '<html><form action="/anmelden">', { accept: '*/*' }, 'UNEXPECTED_REPLY'],
  ['text/html', REPORT, { accept: '*/*', isWrite: true }, 'UNEXPECTED_REPLY'],
  ['text/html', REPORT, { accept: '*/*' }, undefined],
  ['text/html', REPORT, {}, undefined],
  ['text/plain', 'pong', { accept: 'application/json', form: 'structure' }, undefined],
])('a reply of %s, %j, to %j is %s', (type, body, expected, fault) => {
  expect(findFault({ status: 200, headers: { 'content-type': type }, body }, expected)).toBe(fault)
})
