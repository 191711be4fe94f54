import { describe, expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../../test/support/compile.js'
import {
  crud,
  list,
  object,
  operation,
  query,
  relatesFor,
  relatesOf,
  text,
} from '../../../../../test/support/relates.js'

const record = object({ id: text, name: text })
const required = (properties) => object(properties, { required: Object.keys(properties) })
const posting = (body, reply?) => ({ post: operation(reply, { body }) })
const afterFolder = async (paths, route = 'POST /folders', body: unknown = { id: 'f1', name: 'Plans' }) =>
  relatesOf(await irOf(documentWith({ ...crud('/folders', 'folder_id', record), ...paths })), route, { body })

describe('an id within a body', () => {
  const described = (description) => object({ id: { ...text, description } })

  test.each([
    ['a reference', { folder: object({ id: text }) }, { folder: { id: 'f1' } }],
    ['a parent', { parent: described('The ID of the parent folder.') }, { parent: { id: 'f1' } }],
    ['a wrapper', { data: required({ folder_id: text, note: text }) }, { data: { folder_id: 'f1' } }],
    [
      'a reference with a type',
      { item: object({ id: text, type: { enum: ['file', 'folder'] } }) },
      { item: { id: 'f1', type: 'folder' } },
    ],
  ])('is filled in for %s', async (_, fields, body) => {
    for (const others of [{}, { title: text }]) {
      const relates = await afterFolder({ '/locks': posting(required({ ...fields, ...others })) })
      expect(relates['POST /locks']).toEqual({ body })
    }
  })

  test.each([
    ['an item of a list', { folders: list(object({ id: text })) }],
    ['a field that may want a name', { folder: text }],
    ['one of two that may be meant', { source: described('The ID of the folder to read') }],
  ])('leads to the call, but is left open for %s', async (_, fields) => {
    expect((await afterFolder({ '/locks': posting(required(fields)) }))['POST /locks']).toEqual({})
  })

  test('is not picked from a list', async () => {
    const paths = { '/locks': posting(required({ item: object({ id: text, type: { enum: ['folder'] } }) })) }
    expect((await afterFolder(paths, 'GET /folders', [{ id: 'f1' }]))['POST /locks']).toEqual({})
  })

  test("is not taken for that of another part's entity of the same name", async () => {
    const paths = {
      ...crud('/mail/folders', 'folder_id', record),
      ...crud('/template-folders', 'id', record),
      '/mail/rules': posting(required({ folder_id: text })),
      '/templates': posting(required({ folder_id: text })),
    }
    const relates = await afterFolder(paths)
    expect([relates['POST /mail/rules'], relates['POST /templates']]).toEqual([undefined, undefined])
    expect((await afterFolder(paths, 'POST /mail/folders'))['POST /mail/rules']).toEqual({ body: { folder_id: 'f1' } })
  })
})

describe.each([
  ['/rooms.create', '/rooms.list', '/rooms.info', '/rooms.delete', '/chat.postMessage'],
  ['/rooms/create', '/rooms/list', '/rooms/get', '/rooms/delete', '/messages/send'],
  ['/CreateRoom', '/ListRooms', '/GetRoom', '/DeleteRoom', '/SendMessage'],
])('RPC-style operations such as %s', (create, all, one, remove, send) => {
  const room = object({ room_id: text, name: text })
  const api = () =>
    irOf(
      documentWith({
        [create]: posting(required({ name: text }), object({ ok: { type: 'boolean' }, room })),
        [all]: posting(undefined, object({ ok: { type: 'boolean' }, rooms: list(room) })),
        [one]: { get: operation(object({ room }), { parameters: [query('room_id', text, { required: true })] }) },
        [remove]: posting(required({ room_id: text })),
        [send]: posting(required({ room_id: text, text })),
      }),
    )

  test('pass on the id of what was created', async () => {
    expect(relatesOf(await api(), `POST ${create}`, { body: { ok: true, room: { room_id: 'r1' } } })).toMatchObject({
      [`GET ${one}`]: { room_id: 'r1' },
      [`POST ${remove}`]: { body: { room_id: 'r1' } },
      [`POST ${send}`]: { body: { room_id: 'r1' } },
    })
  })

  test('offer the list after an unknown id, and no id after a removal', async () => {
    const ir = await api()
    expect(relatesFor(ir, `POST ${send}`, { status: 404 }).map(({ path }) => path)).toEqual([all])
    const after = relatesOf(ir, `POST ${remove}`, { body: { room_id: 'r1' } })
    expect(after[`POST ${all}`]).toEqual({})
    expect(JSON.stringify(after)).not.toContain('r1')
  })
})
