"""Compressing static text as it is served, since there is no build step that could do it beforehand."""

from collections.abc import Awaitable, Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import get_conditional_response
from django.utils.decorators import async_only_middleware

# Never an event stream, which compression would hold back, nor anything personal, whose size could give it away.
STATIC_TEXT = ("text/css", "text/javascript", "image/svg+xml")

Handler = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def compress_static_text(get_response: Handler) -> Handler:
    gzip = GZipMiddleware(get_response)

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        is_static_text = response.get("Content-Type", "").startswith(STATIC_TEXT)
        if not (is_static_text and response.status_code == 200 and isinstance(response, StreamingHttpResponse)):
            return response
        # Whole, because Django would make each piece an archive of its own, and some browsers read only the first.
        whole = HttpResponse(b"".join([piece async for piece in response]), headers=response.headers)
        # Compression weakens the ETag, which ServeStatic then fails to recognise when it comes back.
        answer = get_conditional_response(request, etag=whole.get("ETag"), response=whole)
        return gzip.process_response(request, answer or whole)

    return middleware
