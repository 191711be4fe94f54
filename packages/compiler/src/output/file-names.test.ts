import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFileNamer, foldName, isPortablePath, pathKey } from './file-names.js'

test.each([
  ['Supply Orders__get__orders_orderId', 'Supply Orders__get__orders_orderId'],
  ['a/\\:*?"<>|b', 'a_________b'],
  ['../../etc', '_.._.._etc'],
  ['CON', '_CON'],
  ['lpt1.report', '_lpt1.report'],
  ['宠物', '宠物'],
])('%j is named %j', (text, name) => {
  expect(createFileNamer()(text)).toBe(name)
})

test('any texts get portable names that differ without case', () => {
  const awkward = fc.constantFrom('a', 'A', 'é', 'e\u0301', 'ß', 'SS', '.', ' ', '/', 'nul', '\ud800', '宠'.repeat(90))
  const text = fc.oneof(fc.string({ unit: awkward, maxLength: 3 }), fc.string({ unit: 'binary' }))
  const property = fc.property(fc.array(text, { maxLength: 30 }), (texts) => {
    const nameOf = createFileNamer()
    const names = texts.map((text) => `${nameOf(text)}.md`)
    expect(new Set(names.map(foldName)).size).toBe(texts.length)
    const isRefused = (name) => !isPortablePath(name) || name.includes('/') || Buffer.byteLength(name) > 255
    expect(names.filter(isRefused)).toEqual([])
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test.each([
  ['win32', 'C:\\API\\Pets.yaml', 'c:\\api\\pets.yaml', true],
  ['darwin', '/api/Caf\u00e9.yaml', '/api/cafe\u0301.yaml', true],
  ['darwin', '/api/a.yaml', '/api/b.yaml', false],
  ['linux', '/api/Pets.yaml', '/api/pets.yaml', false],
])('on %s, %s and %s are one file: %s', (platform, one, other, isSame) => {
  expect(pathKey(one, platform) === pathKey(other, platform)).toBe(isSame)
})
