import { expect, test } from 'vitest'
import { TextSet } from './text-set.js'

test('it tells apart texts that differ little, as it grows', () => {
  const set = new TextSet()
  const texts = ['', '\0', '\0\0', ...Array.from({ length: 100_000 }, (_, n) => `"订单-${n}"`)]
  expect(texts.filter((text) => set.has(text) || !set.add(text))).toEqual([])
  expect(texts.filter((text) => !set.has(text) || set.add(text))).toEqual([])
})
