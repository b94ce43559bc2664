"""The stand-in itself: its state, and the server that shows it on loopback."""

import asyncio
import secrets
import time
from collections import Counter, deque

from aiohttp import web

from tests.standin import account_api, channel_api, interaction_api, roles, schema, snowflakes
from tests.standin.contents import REQUEST_BYTES
from tests.standin.faults import Fault
from tests.standin.gateway import Gateway
from tests.standin.guilds import Guild
from tests.standin.members import Member
from tests.standin.private_channels import Conversation, DirectChannel
from tests.standin.rates import USUAL
from tests.standin.refusals import Impossible
from tests.standin.rest import PREFIX, Rest
from tests.standin.users import User
from tests.standin.waiting import Changes


class StandIn:
    """Use as `async with StandIn(openapi_path) as standin`. See docs/developers/standin.md."""

    def __init__(
        self,
        openapi=None,
        *,
        validate_every=1,
        rate_limits=True,
        keep_files=False,
        shards=1,
        heartbeat_seconds=41.25,
        log_size=5000,
    ):
        self.keep_files = keep_files
        self.shards = shards
        self.deadline = 3.0
        self.user_install = True
        self.install_scopes = ["applications.commands", "bot"]
        self.rates = dict(USUAL) if rate_limits else {}
        self.url = None
        self.token = f"standin.{secrets.token_hex(16)}"
        self.tokens = {self.token}

        self.new_id = snowflakes.Snowflakes()
        self.user = User(self.new_id(), "Patchwork", bot=True)
        self.me = Member(self, self.user)
        self.owner = User(self.new_id(), "owner")
        self.users = {self.user.id: self.user, self.owner.id: self.owner}
        self.guilds = []
        self.channels = {}
        self._dms = {}
        self.commands = []
        self.interactions = {}
        self.nonces = {}
        self.files = {}

        self.violations = []
        self._excuses = []
        self.requests = deque(maxlen=log_size)
        self.counts = Counter()
        self.observers = []
        self.faults = []
        self.errors = []
        self.changes = Changes()

        self.gateway = Gateway(self, heartbeat_seconds)
        self.rest = Rest(self, schema.load(openapi) if openapi else None, validate_every)
        self.loop = None
        self._runner = None

    def excuse(self, *rules, where=lambda violation: True):
        """Let a test break these rules, or any rule if none is named, in the cases given."""
        self._excuses.append(lambda each: (not rules or each.rule in rules) and where(each))

    @property
    def unexcused(self):
        """The violations for which the `standin` fixtures fail a test."""
        return [v for v in self.violations if not any(excuse(v) for excuse in self._excuses)]

    async def __aenter__(self):
        self.loop = asyncio.get_running_loop()
        # Roomy, so that an oversized upload gets Discord's answer rather than aiohttp's.
        app = web.Application(client_max_size=4 * REQUEST_BYTES)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/files/{id}/{name}", self._download)
        apis = channel_api, interaction_api, roles, account_api  # the last has the catch-all
        for endpoint in (each for api in apis for each in api.ENDPOINTS):
            handler = self.rest.handler(endpoint)
            app.router.add_route(endpoint.method, PREFIX + endpoint.route, handler)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        self.gateway.close()
        await self._runner.cleanup()
        # To the bot these were only 500s, which it may well have ridden out.
        if self.errors:
            raise ExceptionGroup("The stand-in, a hook or an observer failed", self.errors)

    @property
    def api_url(self):
        return self.url + PREFIX

    @property
    def gateway_url(self):
        return self.url.replace("http", "ws", 1) + "/gateway"

    def add_guild(self, name="guild", *, has_bot=True, has_commands=False):
        """The nth guild, counting from 0, is on shard n % count, for counts up to 16."""
        guild = Guild(self, snowflakes.guild_id(len(self.guilds)), name, has_bot, has_commands)
        self.guilds.append(guild)
        if has_bot:
            self.gateway.join_soon(guild)
        return guild

    def turn_activities_on(self):
        """Discord then makes an Entry Point command, which no upload may leave out."""
        launch = {"id": str(self.new_id()), "type": 4, "name": "launch", "description": ""}
        self.commands.append(launch | {"handler": 2, "default_member_permissions": "8"})

    def add_person(self, name, global_name=None, *, bot=False):
        """Someone in no server. `guild.add_member(person)` puts them in one."""
        user = User(self.new_id(), name, bot, global_name)
        self.users[user.id] = user
        return Member(self, user)

    def add_conversation(self, *members):
        """A direct message between two people, or a group of more."""
        users = list(dict.fromkeys(member.user for member in members))
        if len(users) < 2 or self.user in users:
            raise Impossible("A conversation takes two people or more, and not the bot")
        return Conversation(self, users)

    def dm_with(self, user):
        if user.id not in self._dms:
            self._dms[user.id] = DirectChannel(self, user)
        return self._dms[user.id]

    def inject(self, method, path, **how):
        """Arranges a `Fault` for requests that match both shell-style patterns."""
        self.faults.append(Fault(method, path, **how))
        return self.faults[-1]

    def observe(self, observer):
        """Calls `observer(kind, frozen_message)` at each "create", "edit" and "delete"."""
        self.observers.append(observer)

    def age(self, seconds):
        """Moves Discord's clock on, for tokens, messages, nonces and new ids. The bot's stays."""
        self.new_id.seconds_ahead += seconds

    def now(self):
        return time.monotonic() + self.new_id.seconds_ahead

    def new_token(self):
        """Another token of the same bot, to tell processes apart. It contains `self.token`."""
        token = f"{self.token}.{self.new_id()}"
        self.tokens.add(token)
        return token

    async def until(self, condition, timeout=10):
        """The first truthy value of `condition()`, tried after every request and change."""
        return await self.changes.until(condition, timeout, self._lately)

    def _lately(self):
        return f"Last requests: {list(self.requests)[-3:]}. Violations: {self.violations[-3:]}"

    async def _download(self, request):
        file = self.files.get(int(request.match_info["id"]))
        return web.Response(body=file.data) if file else web.Response(status=404)
