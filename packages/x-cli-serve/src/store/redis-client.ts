// The build makes this x-cli-redis.mjs, which the packages have and a skill's own runtime lacks.
export { createClient } from '@redis/client'
