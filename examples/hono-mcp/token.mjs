// Stands in for your login page: prints a token for the user that is named.
import { sign } from 'hono/jwt'

console.log(await sign({ sub: process.argv[2], exp: Math.floor(Date.now() / 1000) + 3600 }, process.env.JWT_SECRET))
