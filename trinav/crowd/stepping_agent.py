"""A world that was pickled by 0.2.0 names this class for each agent that steps."""

from .agent import Agent

SteppingAgent = Agent
