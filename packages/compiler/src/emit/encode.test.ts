import { expect, test } from 'vitest'
import { encodeTexts, separate } from './encode.js'

test.each([0, 1, 5000])('%i texts are encoded as if they had been joined', (length) => {
  const texts = Array.from({ length }, (_, at) => (at % 1000 === 0 ? `任务 😀 ${at}` : `café ${at}`))
  expect(encodeTexts(separate(texts, ',\n')).toString()).toBe(texts.join(',\n'))
})
