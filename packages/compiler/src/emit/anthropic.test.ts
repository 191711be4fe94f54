import { encode } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { documentWith, irOf } from '../../../../test/support/compile.js'
import { emitted } from '../../../../test/support/formats.js'

const codes = ({ warnings }) => warnings.map(({ code }) => code)

test.each([
  ['Chinese', '饕餮魑魅，耄耋鳜鳟。'.repeat(100)],
  ['emoji', '🦩🪸'.repeat(250)],
  ['codes', 'xq7 zk3Q '.repeat(110)],
])('a long description in %s is cut, so that SKILL.md keeps to its tokens', async (_, description) => {
  const paths = Object.fromEntries([...Array(300).keys()].map((at) => [`/things${at}`, { get: {} }]))
  const skill = emitted('anthropic', await irOf(documentWith(paths), { lang: 'zh' }), { description })
  expect(encode(skill.files['SKILL.md']).length).toBeLessThanOrEqual(1500)
  expect(skill.files['SKILL.md']).toContain(description.slice(0, 50))
  expect(codes(skill)).toEqual(['long-description'])
})

test('an English description of full length is kept', async () => {
  const description = 'Reads the orders of a shop, and refunds them. '.repeat(22).trim()
  const skill = emitted('anthropic', await irOf(documentWith({ '/a': { get: {} } })), { description })
  expect(skill.files['SKILL.md']).toContain(description)
  expect(codes(skill)).toEqual([])
})

test('a skill that is too large to upload gets a warning', async () => {
  const ir = await irOf(documentWith({ '/a': { get: {} } }))
  const large = { ...ir, schemas: { Unused: { description: 'a'.repeat(30_000_000) } } }
  expect(codes(emitted('anthropic', large))).toEqual(['too-large-to-upload'])
})
