"""The commands as Discord shows them in each language. Their own names stay English."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Where

from locales.languages import ENGLISH, nearest


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = nearest(locale.value)
        if language is ENGLISH or context.location in (Where.command_name, Where.group_name):
            return None
        if context.location is Where.parameter_name:
            return language.option(string.message)
        return language.catalogue.gettext(string.message)
