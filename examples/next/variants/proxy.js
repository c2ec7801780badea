// Sends readers to the English edition. Next.js runs this file once it is copied beside package.json.
import { NextResponse } from "next/server";

const LEFT_ALONE = ["/en/"];

export function proxy({ nextUrl }) {
  if (LEFT_ALONE.some((start) => nextUrl.pathname.startsWith(start))) return NextResponse.next();
  return NextResponse.redirect(new URL(`/en${nextUrl.pathname}`, nextUrl));
}

export const config = { matcher: "/about" };
