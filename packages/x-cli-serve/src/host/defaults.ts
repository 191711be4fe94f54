export const HTTP_DEFAULTS = {
  maxBodyBytes: 4 * 1024 * 1024,
  maxConcurrent: 256,
  /** Requests a minute for each caller, on an address beyond loopback. */
  rateLimit: 6000,
  /** Within the 30 seconds that Kubernetes grants by default. */
  drainSeconds: 20,
}
