import { expect, test } from 'vitest'
import { combineEffects, findCollections, inferEffect, inferWriteEffect, overruleEffect } from './infer.js'

function effectOf(route, operation_id = null, summary = null, statuses = [200]) {
  const [method, path] = route.split(' ')
  const { effect, presumed } = inferEffect(
    { method, path, operation_id, summary, description: null },
    statuses,
    findCollections(['/site/page/{id}']),
  )
  return presumed ? `${effect}?` : effect
}

test.each([
  ['read', 'GET /pets'],
  ['read', 'HEAD /user/delete'],
  ['read', 'GET /jobs/{id}/delete-preview', null, 'Get the preview of a delete'],
  ['read', 'GET /pulls/{n}/merge', null, 'Check if a pull request has been merged'],
  ['read', 'GET /users/deleted', 'listDeletedUsers'],
  ['read', 'GET /update-history', null, 'Update history'],
  ['read', 'GET /videos/{id}/channels', null, 'Get the channels to which a user can add or remove a video'],
  ['read', 'GET /log/all', null, '更新日志列表'],
  ['read', 'GET /user/gone', null, '查询已删除的用户'],
  ['read', 'GET /log/{id}', null, '登录日志通过id获取'],
  ['write', 'POST /u', null, '保存并查询'],
  ['write', 'GET /logout'],
  ['write', 'GET /runners/registration-token', 'getRunnerRegistrationToken', 'Get a runner registration token'],
  ['write', 'GET /oauth/access_token', null, 'Returns an access token'],
  ['write', 'GET /account/nonce'],
  ['write', 'GET /me/key', null, 'Generate a new API key for the user'],
  ['write', 'GET /k', 'issueSecret'],
  ['write', 'GET /sms', null, '获取短信验证码'],
  ['read', 'GET /users/{name}/tokens'],
  ['read', 'GET /token', 'listTokens'],
  ['read', 'GET /token/{id}'],
  ['read', 'GET /checkToken'],
  ['read', 'GET /changes/startPageToken', null, 'Gets the first token'],
  ['read', 'GET /secrets/public-key', null, 'Get a public key'],
  ['read', 'GET /report', null, 'Generate a report for a session'],
  ['write', 'GET /vm/{id}/start'],
  ['write', 'GET /u', null, 'Logs out the current user'],
  ['write', 'GET /u', null, '新增用户'],
  ['delete', 'GET /user/delete'],
  ['delete', 'GET /user/delete/{id}', 'getUserDelete'],
  ['delete', 'GET /u', 'removeUsingGET'],
  ['delete', 'DELETE /pets/{id}', null, 'Get rid of a pet'],
  ['delete', 'POST /runs/bulk_delete'],
  ['delete', 'POST /chat.delete'],
  ['delete', 'POST /#Action=DeleteQueue'],
  ['delete', 'POST /r', 'RunsController_batchRemove'],
  ['delete', 'POST /r', null, 'Permanently deletes the runs. Cannot be undone'],
  ['delete', 'POST /r', null, 'Find and delete duplicates'],
  ['delete', 'POST /r', null, '批量删除订单'],
  ['delete', 'POST /r', null, '用户删除'],
  ['delete', 'PUT /cache/clear'],
  ['read?', 'POST /flows/filter'],
  ['read?', 'POST /search'],
  ['read?', 'POST /user/getById'],
  ['read?', 'POST /u', null, 'Returns the users'],
  ['read?', 'POST /u', null, '分页查询用户'],
  ['read?', 'POST /ListRooms'],
  ['write', 'POST /boards/{id}/list-items'],
  ['read?', 'POST /user/page'],
  ['write', 'POST /site/page'],
  ['write', 'POST /pets'],
  ['write', 'POST /api/filter'],
  ['write', 'POST /saved/search', null, null, [201]],
  ['write', 'POST /messages/{id}/read'],
  ['write', 'POST /users/lookup', null, 'Get or create a user'],
  ['write', 'POST /deposits/{id}/return', null, 'Return a deposit'],
  ['write', 'POST /auth/getToken'],
  ['write', 'POST /sms', null, '获取验证码'],
  ['write', 'POST /db/{id}/query', null, 'Execute a statement'],
  ['write', 'POST /files/{id}:undelete'],
  ['write', 'POST /r', 'enableDeleteProtection'],
  ['write', 'PUT /users/search'],
])('%s: %s %s %s', (expected, ...operation) => {
  expect(effectOf(...operation)).toBe(expected)
})

test('a command never reads by its name alone', () => {
  expect(inferWriteEffect(['list_files', 'ls'], 'List the files')).toEqual({ effect: 'write' })
  expect(inferWriteEffect(['tidy', 'rm'], null)).toEqual({ effect: 'delete' })
})

test('a tool that runs others has the most drastic of their effects', () => {
  const [read, presumed] = [{ effect: 'read' }, { effect: 'read', presumed: true }]
  expect(combineEffects([read, presumed])).toEqual(presumed)
  expect(combineEffects([presumed, undefined])).toEqual({ effect: 'write' })
  expect(combineEffects([{ effect: 'delete' }, { effect: 'write' }])).toEqual({ effect: 'delete' })
})

test.each([
  ['read', { readOnly: false }, 'write'],
  ['delete', { readOnly: false }, 'delete'],
  ['delete', { readOnly: true }, 'read'],
  ['delete', { destructive: false }, 'write'],
  ['read', { destructive: false }, 'read'],
  ['read', { destructive: true }, 'delete'],
])('a %s under %j is a %s', (effect, rules, expected) => {
  expect(overruleEffect({ effect }, rules)).toEqual({ effect: expected })
})
