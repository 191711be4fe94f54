import { render } from 'preact'
import { App } from './app.js'
import { followServer } from './state/server.js'
import { restore, save, shareBackend } from './state/storage.js'
import { subscribe } from './state/store.js'
import { arrive } from './state/visits.js'

restore()
arrive()
addEventListener('popstate', arrive)
addEventListener('pagehide', save)
for (const type of ['pointerdown', 'keydown']) addEventListener(type, shareBackend, true)
followServer()

let isDue = false
function draw(): void {
  isDue = false
  render(<App />, document.body)
}
subscribe(() => {
  if (!isDue) queueMicrotask(draw)
  isDue = true
})
draw()
