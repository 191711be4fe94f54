// The page speaks the language of the skill that it shows.
import { expect, test } from 'vitest'
import { clinic, configOf, open, sharedBackend, sharedInspector } from '../../support/inspector.js'

const api = sharedBackend()
const inspector = sharedInspector(() => ({
  'openapi.json': clinic(api.url),
  ...configOf({
    skills: [
      { name: 'zhensuo', openapi: 'openapi.json', lang: 'zh' },
      { name: 'clinic', openapi: 'openapi.json' },
    ],
  }),
}))

test('with lang zh, the controls, their labels and the refusals are Chinese', async () => {
  expect(await (await fetch(inspector.url)).text()).toContain('<html lang="zh">')
  const { page, button, field, send, textOf } = await open(inspector, '#tool=getPet')
  await send()
  const texts = await page
    .locator('nav a, .backend button, .actions button, main h2, main h3, [aria-label]')
    .evaluateAll((all) => all.map((one) => one.getAttribute('aria-label') ?? one.textContent))
  expect(texts.length).toBeGreaterThan(20)
  expect(texts.filter((text) => !/\p{sc=Han}/u.test(text))).toEqual(['Markdown'])
  await field('petId').fill('[redacted]')
  await button('发送').click()
  await expect.poll(textOf('[role=alert]')).toContain('未发送任何内容')
})

test('another skill brings its own language', async () => {
  const { page, button } = await open(inspector)
  await page.getByLabel('技能').selectOption('clinic')
  await button('Send').waitFor()
  expect([await page.locator('html').getAttribute('lang'), await page.title()]).toEqual(['en', 'x-cli inspector'])
})
