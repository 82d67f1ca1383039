import os

import uvicorn
from django.core.asgi import get_asgi_application
from django.core.management import call_command

from ela.listening import LOOPBACK, address_of, listen, uvicorn_config

os.environ["DJANGO_SETTINGS_MODULE"] = "bench.baseline.settings"
application, listener = get_asgi_application(), listen(LOOPBACK, 0)
call_command("migrate", run_syncdb=True, verbosity=0)
print(address_of(listener), flush=True)
uvicorn.Server(uvicorn_config(application)).run([listener])
