import { expect, onTestFinished, test, vi } from 'vitest'
import { Clock } from './clock.js'

test('time in which a person is asked does not count', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const onTimeUp = vi.fn()
  const clock = new Clock(100, onTimeUp)
  await vi.advanceTimersByTimeAsync(60)
  await clock.pausedFor(() => vi.advanceTimersByTimeAsync(5000))
  await vi.advanceTimersByTimeAsync(39)
  expect(onTimeUp).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1)
  expect(onTimeUp).toHaveBeenCalledOnce()
})
